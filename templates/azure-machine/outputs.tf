output "public_ip" {
  description = "The address to connect to, as azureuser."
  value       = azurerm_public_ip.server.ip_address
}
