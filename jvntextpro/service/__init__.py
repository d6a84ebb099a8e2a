"""JVnTextPro's socket service and its client."""
