//go:build external

package cli

import "testing"

func TestExternalVerifyShowsNoSecret(t *testing.T) { probeCommand(t, verifyCommand(), false) }
