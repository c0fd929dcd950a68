output "load_balancer" {
  description = "The name to point your domain at."
  value       = aws_lb.web.dns_name
}
