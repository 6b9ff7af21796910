"""Mail, chats and subtitles."""
