output "address" {
  description = "The address to point your domain at."
  value       = google_compute_global_address.web.address
}
