package system

import (
	"context"
	"errors"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

const longestTimeout = 365 * 24 * time.Hour

// timeout ends the block as a cancelled compile would, running only its ensure clauses, and then raises.
func timeout(c ruby.Call) (ruby.Value, error) {
	if c.Args[0] == nil {
		return c.Yield(nil)
	}
	seconds, err := c.ToFloat(c.Args[0])
	switch {
	case err != nil:
		return nil, err
	case seconds == 0 || seconds > longestTimeout.Seconds():
		return c.Yield(c.Args[0])
	}
	outer := c.Host.Context
	inner, cancel := context.WithTimeout(outer, time.Duration(seconds*float64(time.Second)))
	defer cancel()
	c.Host.Context = inner
	result, err := c.Yield(c.Args[0])
	c.Host.Context = outer
	if !errors.Is(err, context.DeadlineExceeded) || inner.Err() == nil || outer.Err() != nil {
		return result, err
	}
	class, message := c.Arg(1), c.Arg(2)
	if class == nil {
		class = c.Class("Timeout::Error")
	}
	if message == nil {
		message = value.NewString("execution expired")
	}
	return c.Send(c.Class("Kernel"), "raise", class, message)
}
