package puppet

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

func checkLength(length int) error {
	if length > rubytext.MaxLength {
		return fmt.Errorf("The string would be longer than %d MiB", rubytext.MaxLength>>20)
	}
	return nil
}

// boundIfLong measures a list that has just grown, since that takes memory whether it is walked or not.
func boundIfLong(items []value.Value) {
	const long = 1 << 24
	if len(items) > long {
		value.Bound(value.NewArray(items...))
	}
}

// catchTooLarge, when deferred, makes an error of the panic of [value.Bound].
func (c *compiler) catchTooLarge(err *error) {
	switch cause := recover(); cause {
	case nil:
	case value.ErrTooLarge:
		*err = errorAt(nil, "%w", value.ErrTooLarge).WithCode("limit")
		if c.statement != nil {
			at := c.statement.Pos()
			for i := len(c.calls) - 1; i >= 0 && (at == nil || at.File == ""); i-- { // an inline template has no file
				at = c.calls[i]
			}
			*err, c.statement = placed(*err, at), nil
		}
	default:
		panic(cause)
	}
}

// runPhase runs one step of the compile.
func (c *compiler) runPhase(phase func() error) (err error) {
	defer c.catchTooLarge(&err)
	return phase()
}
