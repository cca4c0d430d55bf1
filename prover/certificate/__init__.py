"""Writing certificates, and putting them in place without ever leaving half of one."""
