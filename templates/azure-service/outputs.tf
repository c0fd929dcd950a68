output "address" {
  description = "The address to point your domain at."
  value       = azurerm_public_ip.web.ip_address
}
