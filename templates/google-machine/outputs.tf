output "ssh_command" {
  description = "Connects through Identity-Aware Proxy."
  value       = "gcloud compute ssh ${google_compute_instance.server.name} --zone ${google_compute_instance.server.zone} --tunnel-through-iap"
}
