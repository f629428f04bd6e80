"""Where graphs come from: the MaleCNS release, the generated stand-in and the bundled circuit."""
