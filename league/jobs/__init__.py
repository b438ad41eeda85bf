"""The plumbing that every background job shares.

Pending work is a row with a time. A job claims it (`leases`), and makes an attempt that is retried
or given up by one policy (`retries`). Whatever goes wrong shows in Site status (`failures`).
"""
