output "public_ip" {
  description = "The address to connect to, as ec2-user."
  value       = aws_instance.server.public_ip
}
