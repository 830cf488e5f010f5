// Package host is what the bot does for whoever runs it: snapshots for other
// commands, scheduled backups, restoring, and health and metrics.
package host
