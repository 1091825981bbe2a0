// Package hot holds the parts of Heat's template language that both its front end and its natives need.
package hot

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
)

// The types that need no cloud, and that the front end therefore plays through.
const (
	TypeNone  = "OS::Heat::None"
	TypeValue = "OS::Heat::Value"
	TypeGroup = "OS::Heat::ResourceGroup"
	TypeChain = "OS::Heat::ResourceChain"
)

// WrongKind returns the error for a value that is not what was wanted, without quoting it.
func WrongKind(what, wanted string, got value.Value) error {
	return fmt.Errorf("%s must be %s, not %s", what, wanted, python.Kind(got))
}
