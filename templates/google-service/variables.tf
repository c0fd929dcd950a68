variable "project" {
  description = "The ID of the Google Cloud project."
  type        = string
}

variable "region" {
  description = "The region to deploy in."
  type        = string
  default     = "europe-west1"
}

variable "domain" {
  description = "The domain that the managed certificate is for."
  type        = string
}
