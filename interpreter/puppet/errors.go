package puppet

import (
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/puppet/flow"
)

// strayJump turns a break, next or return that nothing stopped into an error at its place.
func strayJump(err error) error {
	if jump := asJump(err); jump != nil {
		return catalog.Errorf(jump.Position, "%s", jump.Error())
	}
	return err
}

func asJump(err error) *flow.Jump {
	jump, _ := err.(*flow.Jump) //nolint:errorlint // a jump is never wrapped
	return jump
}

// placeOf gives the zero Position for nil.
func placeOf(at *catalog.Position) catalog.Position { return catalog.Origin{Position: at}.Place() }

// errorAt returns a new error at a place, which may be nil.
func errorAt(at *catalog.Position, format string, args ...any) *catalog.Error {
	return catalog.Errorf(placeOf(at), format, args...)
}

// placed gives an error that has no place yet this one. A jump is no error, and passes as it is.
func placed(err error, at *catalog.Position) error {
	if err == nil || at == nil || asJump(err) != nil {
		return err
	}
	return catalog.Locate(err, *at)
}

func (c *compiler) logAll(messages []catalog.Message) {
	for _, message := range messages {
		c.state.LogOnce(message)
	}
}

func (c *compiler) warn(code string, at *catalog.Position, format string, args ...any) {
	if c.state.Logs(catalog.LevelWarning) {
		c.state.LogOnce(catalog.Message{
			Level: catalog.LevelWarning, Code: code, Text: fmt.Sprintf(format, args...), Position: placeOf(at),
		})
	}
}

// refuseIfStrict is an error under Puppet 8, and a warning under 7.
func (c *compiler) refuseIfStrict(code string, at *catalog.Position, format string, args ...any) error {
	if c.strict {
		return errorAt(at, format, args...).WithCode(code)
	}
	c.warn(code, at, format, args...)
	return nil
}
