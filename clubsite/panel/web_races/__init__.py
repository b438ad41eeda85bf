"""The commissioner's side of racing on the web: setting a race up, and stewarding it."""
