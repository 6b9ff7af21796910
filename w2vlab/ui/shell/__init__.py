"""What surrounds the pages: the frame, the sidebar, uploads and visitors."""
