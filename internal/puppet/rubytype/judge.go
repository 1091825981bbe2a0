package rubytype

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/natives"
	"github.com/purser-iac/purser/natives/puppet"
)

// errRefusedValue is what reading a refused value gives. The refusal says all, so the log does not mention it.
var errRefusedValue error = &ruby.UnsupportedError{Name: "a refused value"}

// noFiles is a file system with nothing in it.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

func newMachine() *source.Reader { return source.NewStore(noFiles{}).Reader() }

// beginJudging sets the interpreter up to run blocks as the agent would, and returns the phase to resume.
func (l *Loader) beginJudging(instance *natives.Instance) phase {
	if l.peers == nil || l.peers.peers != instance.Peers {
		l.peers, l.machine = l.newPeerCatalog(instance.Peers), newMachine()
		if puppet.OnWindows(instance) {
			l.becomeWindows()
		}
	}
	return l.enter(false)
}

// becomeWindows makes Ruby answer for a Windows node, where it has answered for the compiling machine.
// Nothing of the compile's runs after the agent's part, so this is never undone.
func (l *Loader) becomeWindows() {
	redefine := func(owner ruby.Value, method ruby.Method) {
		if class, err := l.in.SingletonClass(owner); err == nil && owner != nil {
			class.Define(method)
		}
	}
	features, _ := l.in.Send(l.in.Class("Puppet"), "features") // nil if there are none to redefine
	redefine(features, ruby.Method{Name: "microsoft_windows?", Run: give(value.Bool(true))})
	redefine(features, ruby.Method{Name: "posix?", Run: give(value.Bool(false))})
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

// verdict sorts the outcome of running a type's code. A refusal is the agent's own; a doubt says why it cannot be known.
func (l *Loader) verdict(err error) (refusal, doubt error) {
	if len(l.machine.Touched()) > 0 {
		l.machine = newMachine()
		l.in.Host.Files = l.machine
		return nil, &ruby.UnsupportedError{Name: "the node's files"}
	}
	if err == nil || isUnsupported(err) {
		return nil, err
	}
	exception, ok := l.in.Rescue(err, "Exception")
	if !ok {
		return err, nil
	}
	if l.mayBeOurLack(exception) {
		return nil, &ruby.UnsupportedError{File: exception.File, Line: exception.Line, Name: lackingName(exception)}
	}
	return catalog.Errorf(catalog.Position{File: exception.File, Line: exception.Line}, "%s", exception.Error()), nil
}

// mayBeOurLack reports whether an exception is about something that the agent may have, such as a gem or one of the
// many helpers of Puppet's classes. A method that plain data lacks is missing at the agent too.
func (l *Loader) mayBeOurLack(exception *ruby.Exception) bool {
	if l.in.IsA(exception.Object, l.in.Class("ScriptError")) {
		return true
	}
	switch exception.Detail("receiver").(type) {
	case *ruby.Object, *ruby.Class:
		return l.in.IsA(exception.Object, l.in.Class("NameError"))
	}
	return false
}

func lackingName(exception *ruby.Exception) string {
	if name := exception.Detail("name"); name != nil {
		return rubytext.ToS(name)
	}
	return exception.ClassName()
}

func isUnsupported(err error) bool {
	_, unsupported := errors.AsType[*ruby.UnsupportedError](err)
	return unsupported
}

// skipped logs, once for each type, that something could not be judged.
func (r *resource) skipped(what string, doubt error) { r.class.logSkipped(r.instance, what, doubt) }

func (t *typeClass) logSkipped(instance *natives.Instance, what string, doubt error) {
	if t.skipped {
		return
	}
	unsupported, ok := errors.AsType[*ruby.UnsupportedError](doubt)
	if !ok || errors.Is(doubt, errRefusedValue) {
		return
	}
	t.skipped = true
	at := catalog.Position{File: unsupported.File, Line: unsupported.Line}
	if at.IsZero() {
		at = instance.Resource.Position
	}
	t.loader.logf(catalog.LevelInfo, at, "Resources of type %s are checked only in part: in %s, judging %s needs %s",
		t.name, instance.Resource.ID, what, unsupported.Name)
}

func errAsksProvider(c ruby.Call) error { return c.Unsupported("a provider") }

// unknownProvider returns the object that stands for every provider, and cannot be asked anything.
func (l *Loader) unknownProvider() ruby.Value {
	if l.provider == nil {
		l.provider = ruby.NewObject(l.in.Class(providerName), nil)
	}
	return l.provider
}

func providerMethods() []ruby.Method {
	return []ruby.Method{{Name: "method_missing == != equal? nil?", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
		return nil, errAsksProvider(c)
	}}}
}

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
			Run: giveNil},
		{Name: "warning err alert crit emerg", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			r := ruby.Data[*resource](c.Self)
			if p, ok := ruby.DataOf[*parameter](c.Self); ok {
				r = p.resource
			}
			if r != nil {
				declared := r.instance.Resource
				r.class.loader.logf(catalog.LevelWarning, declared.Position, "%s: %s", declared.ID, rubytext.ToS(c.Arg(0)))
			}
			return nil, nil
		}},
	}
}
