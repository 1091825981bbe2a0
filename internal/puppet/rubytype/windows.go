package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// becomeWindows makes Ruby answer for a Windows node, where it has answered for the compiling machine.
// Nothing of the compile's runs after the agent's part, so this is never undone.
func (l *Loader) becomeWindows() {
	redefine := func(owner ruby.Value, method ruby.Method) {
		if class, err := l.in.SingletonClass(owner); err == nil && owner != nil {
			class.Define(method)
		}
	}
	features := l.in.Class("Puppet::Util::Feature")
	features.Define(ruby.Method{Name: "microsoft_windows?", Run: give(value.Bool(true))})
	features.Define(ruby.Method{Name: "posix?", Run: give(value.Bool(false))})
	redefine(l.in.Class("Puppet::Util::Platform"), ruby.Method{Name: "windows?", Run: give(value.Bool(true))})
	util := l.in.Class("Puppet::Util")
	if original, ok := l.in.MethodOf(util, "absolute_path?"); ok {
		onWindows := ruby.Method{Name: "absolute_path?", Min: 1, Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			platform := c.Arg(1)
			if platform == nil {
				platform = value.Symbol("windows")
			}
			return c.Invoke(original, util, ruby.Arguments{Args: []ruby.Value{c.Args[0], platform}})
		}}
		redefine(util, onWindows)
		util.Define(onWindows)
	}
	// Ruby itself reads paths differently there.
	redefine(l.in.Class("File"), ruby.Method{
		Name: "expand_path absolute_path absolute_path?", Max: ruby.Any, Run: notBuilt("Windows's File."),
	})
	l.in.Class("Pathname").Define(ruby.Method{Name: "absolute? relative?", Run: notBuilt("Windows's Pathname#")})
}
