"""Results as plain sentences, tables and snippets. Nothing here is markup."""
