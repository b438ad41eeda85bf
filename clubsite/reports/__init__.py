"""Race reports: how they are shown, and a first draft of one."""
