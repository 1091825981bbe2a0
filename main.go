// Purser compiles infrastructure code into a catalog of resources, a map of their edges and a log.
package main

import (
	"os"

	"github.com/purser-iac/purser/internal/cli"
)

func main() { os.Exit(cli.Main()) }
