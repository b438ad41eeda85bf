"""Every write to a race on the web. Each takes the league's lock, through `locking`."""
