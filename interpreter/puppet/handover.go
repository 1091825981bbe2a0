package puppet

import (
	"context"
	"errors"
)

// A RubyMode says where the Ruby in modules runs.
type RubyMode int

// The modes.
const (
	// RubyAuto uses purser's interpreter, and the system's ruby for a node that needs what that lacks.
	RubyAuto RubyMode = iota
	// RubyEmbedded uses purser's interpreter alone.
	RubyEmbedded
	// RubySystem runs all Ruby on the program ruby, which is sought on PATH.
	RubySystem
)

func refuseProgram(context.Context, string, []string) (string, error) {
	return "", errors.New("--no-exec lets no program run")
}
