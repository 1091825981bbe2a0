package rubytype

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/purser-iac/purser/catalog"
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
		l.peers = l.newPeerCatalog(instance.Peers)
		if l.machine == nil || l.soughtFiles() {
			l.machine = newMachine()
		}
		if puppet.OnWindows(instance) {
			l.becomeWindows()
		}
	}
	return l.enter(false)
}

func (l *Loader) soughtFiles() bool { return len(l.machine.Touched()) > 0 }

// verdict sorts the outcome of running a type's code. A refusal is the agent's own; a doubt says why it cannot be known.
func (l *Loader) verdict(err error) (refusal, doubt error) {
	if l.soughtFiles() {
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
func (r *resource) skipped(what string, doubt error) {
	r.class.loader.in.Effect(func() { r.class.logSkipped(r.current(), what, doubt) })
}

func (t *typeClass) logSkipped(instance *natives.Instance, what string, doubt error) {
	l := t.loader
	if slices.Contains(l.skipped, t) {
		return
	}
	unsupported, ok := errors.AsType[*ruby.UnsupportedError](doubt)
	if !ok || errors.Is(doubt, errRefusedValue) {
		return
	}
	l.skipped = append(l.skipped, t)
	at := catalog.Position{File: unsupported.File, Line: unsupported.Line}
	if at.IsZero() {
		at = instance.Resource.Position
	}
	l.logf(catalog.LevelInfo, at, "Resources of type %s are checked only in part: in %s, judging %s needs %s",
		t.name, instance.Resource.ID, what, unsupported.Name)
}
