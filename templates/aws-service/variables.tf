variable "region" {
  description = "The AWS region to deploy in."
  type        = string
  default     = "eu-west-1"
}

variable "certificate_arn" {
  description = "The ACM certificate that the load balancer presents."
  type        = string
}
