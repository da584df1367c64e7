"""`mom mcp`: an MCP server, on the official SDK."""
