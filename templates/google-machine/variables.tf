variable "project" {
  description = "The ID of the Google Cloud project."
  type        = string
}

variable "region" {
  description = "The region to deploy in."
  type        = string
  default     = "europe-west1"
}

variable "zone" {
  description = "A zone of that region."
  type        = string
  default     = "europe-west1-b"
}
