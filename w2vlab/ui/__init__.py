"""What the pages share: the sidebar, the model on screen, caching and display."""
