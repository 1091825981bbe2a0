//go:build external

package cli

import "testing"

// TestExternalScripts runs the scripts that need Ruby, Puppet or another program.
func TestExternalScripts(t *testing.T) { runScripts(t, "testdata/external") }
