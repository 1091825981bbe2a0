package rubytype

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// reportingMethods are how types and attributes fail and log.
func reportingMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "fail", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			class, args := c.Class("Puppet::Error"), c.Args
			if named, ok := c.Arg(0).(*ruby.Class); ok {
				class, args = named, args[1:]
			}
			if len(args) > 1 {
				args = args[:len(args)-1] // the cause
			}
			words := make([]string, len(args))
			for i, arg := range args {
				words[i] = rubytext.ToS(arg)
			}
			return c.Send(c.Self, "raise", class, value.NewString(strings.Join(words, " ")))
		}},
		{Name: "devfail", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Send(c.Self, "raise", c.Class("Puppet::DevError"), c.Args[0])
		}},
		{Name: "debug info notice log deprecation_warning warn_once warnonce notice_once debug_once", Max: ruby.Any,
			Run: giveNil, Unheard: func(*ruby.Interpreter) bool { return true }},
		{Name: "warning err alert crit emerg", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			r := ruby.Data[*resource](c.Self)
			if p, ok := ruby.DataOf[*parameter](c.Self); ok {
				r = p.resource
			}
			if r != nil {
				declared := r.declared()
				r.class.loader.logf(catalog.LevelWarning, declared.Position, "%s: %s", declared.ID, rubytext.ToS(c.Arg(0)))
			}
			return nil, nil
		}},
	}
}
