// Command clonedrive runs the Discord bot, and checks, solves and replays puzzles.
package main

import "os"

func main() { os.Exit(run(os.Args[1:])) }
