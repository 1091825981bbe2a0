// Package rubyworker runs the Ruby in modules on the system's ruby, which needs no Puppet.
//
// Puppet's API is not written a second time. It stays in the compile's own interpreter, and the two Rubies share objects:
// whatever crosses gets a twin on the other side. The twin of a class has a stub for each method, which forwards the
// call, so a class of one side can inherit from one of the other. The twin of a string, an array, a hash or an object of
// the API is a copy, which is brought up to date whenever control passes. wire.go describes the messages, and the
// folder script holds the other end.
package rubyworker

import (
	"context"
	"errors"
	"io/fs"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Options say how the worker of one compile runs.
type Options struct {
	// Files is what the compile reads in place of the machine's files, or nil.
	Files fs.FS
	// CodeFolders are the module path and then the environment's folder.
	CodeFolders []string
	// Seed, unless it is empty, decides all that Ruby draws by chance.
	Seed string
	// OwnClock makes Time.now ask the interpreter's host.
	OwnClock bool
}

// A Session is the worker of one compile. Its process starts when Ruby code first runs, and is killed when the
// context of the compile ends, which is what bounds one that hangs.
type Session struct {
	in      *ruby.Interpreter
	ctx     context.Context
	pool    *Pool
	options Options

	process      *process
	stopWatching func() bool
	// failure, once set, is the answer to everything.
	failure error

	twins
	classes
	files *unpacker
	// required holds the files of modules that require has loaded.
	required map[string]bool
	// leaving holds the errors that are on their way through the worker's code, which knows them by their index.
	leaving []error
	// readsMore is true once the worker may have read files without saying so.
	readsMore bool
}

// errUnwinding is a break, a return or a throw in the worker, passing through the calls that are under way here.
var errUnwinding = errors.New("the system's ruby is leaving a block")

var errClosed = errors.New("the compile has ended")

// NewSession joins a worker to an interpreter. The caller must close it.
func (p *Pool) NewSession(in *ruby.Interpreter, options Options) *Session {
	s := &Session{
		in: in, ctx: in.Host.Context, pool: p, options: options,
		twins: newTwins(), classes: newClasses(), required: map[string]bool{},
		files: &unpacker{files: options.Files, codeFolders: options.CodeFolders},
	}
	in.SetPartner(s)
	return s
}

func (s *Session) start() (err error) {
	if s.process, err = s.pool.take(); err != nil {
		return s.fail(err)
	}
	s.stopWatching = context.AfterFunc(s.ctx, s.process.kill)
	if err := s.process.begin(); err != nil {
		return s.fail(err)
	}
	s.shareObjectMethods()
	loadPath, err := s.in.Global("$LOAD_PATH")
	if err == nil {
		_, err = s.request("start", loadPath, s.rootConstants(),
			value.NewFrozenString(s.options.Seed), value.Bool(s.options.OwnClock))
	}
	return err
}

// Close ends the session, and returns what broke it, if anything did.
func (s *Session) Close() error {
	defer s.files.remove()
	failure := s.failure
	s.failure = errClosed
	if s.process == nil {
		return failure
	}
	reusable := failure == nil && s.process.end()
	if s.stopWatching() && reusable {
		s.pool.keep(s.process)
	} else {
		s.process.stop()
	}
	return failure
}

// MayHaveReadMore reports whether the worker ran a program or loaded a native gem, whose reading nothing records.
func (s *Session) MayHaveReadMore() bool { return s.readsMore }

// fail breaks the session for good: the two sides can no longer be taken to agree.
func (s *Session) fail(cause error) error {
	if s.failure == nil {
		if s.failure = s.ctx.Err(); s.failure == nil {
			s.failure = catalog.Errorf(catalog.Position{}, "%v", cause).WithCode("ruby-worker")
		}
	}
	return s.failure
}

// request has the worker do something, and serves its own requests until it answers.
func (s *Session) request(kind string, operands ...ruby.Value) (ruby.Value, error) {
	if s.process == nil && s.failure == nil {
		if err := s.start(); err != nil {
			return nil, err
		}
	}
	if err := s.in.Enter(); err != nil {
		return nil, err
	}
	defer s.in.Leave()
	for {
		if err := s.write(kind, operands); err != nil {
			return nil, err
		}
		received, given, err := s.read()
		if err != nil {
			return nil, err
		}
		switch received {
		case "return":
			return given.at(0), nil
		case "raise":
			return nil, s.raised(given)
		case "leave":
			if index, ok := given.at(0).(value.Int); ok && int(index) < len(s.leaving) {
				return nil, s.leaving[index]
			}
			return nil, errUnwinding
		}
		kind, operands = s.answer(s.serve(received, given))
		operands = append(operands, given...) // so that the worker sees what was done to them
	}
}

// answer returns the message for the outcome of a request.
func (s *Session) answer(result ruby.Value, err error) (string, []ruby.Value) {
	switch e := err.(type) { //nolint:errorlint // as for rescue, a wrapped exception is none
	case nil:
		return "return", []ruby.Value{result}
	case *ruby.Exception:
		return "raise", []ruby.Value{e.Object}
	}
	s.leaving = append(s.leaving, err)
	return "leave", []ruby.Value{value.Int(len(s.leaving) - 1)}
}

// raised completes an exception with what only the worker knows: the message, the place, and then details in pairs.
func (s *Session) raised(given operands) error {
	e, ok := ruby.DataOf[*ruby.Exception](given.at(0))
	if !ok {
		return s.fail(errGarbled)
	}
	if message := given.at(1); message != nil {
		e.Text = message
	}
	if _ = s.in.Throw(e); e.File == "" {
		e.File, e.Line = given.text(2), given.number(3)
	}
	for i := 4; i < len(given); i += 2 {
		e.SetDetail(given.text(i), given.at(i+1))
	}
	return e
}

// Location implements [ruby.Partner].
func (s *Session) Location() ruby.Location {
	if s.process == nil {
		return ruby.Location{}
	}
	place, _ := s.request("locate") // a failure shows at the next request
	given := itemsOf(place)
	return ruby.Location{File: given.text(0), Line: given.number(1)}
}

// Send calls a method in the worker. A nil receiver is its top level.
func (s *Session) Send(receiver ruby.Value, method string, args ...ruby.Value) (ruby.Value, error) {
	return s.runRemote(nil, ruby.RemoteCall{
		Through: "send", Method: method, Self: receiver, Arguments: ruby.Arguments{Args: args},
	})
}

func (s *Session) runRemote(block ruby.Value, call ruby.RemoteCall) (ruby.Value, error) {
	if call.Through == "send" {
		block = value.Symbol(call.Method)
	}
	var given ruby.Value
	if call.Block != nil {
		given = call.Block
	}
	return s.request(call.Through, append([]ruby.Value{block, call.Self, given, value.Bool(call.Keywords)}, call.Args...)...)
}

// serve does what the worker asks for.
func (s *Session) serve(kind string, given operands) (ruby.Value, error) {
	switch kind {
	case "invoke":
		method, ok := s.described[methodKey{given.class(0), given.text(1)}]
		if !ok {
			return nil, s.fail(errGarbled)
		}
		return s.in.Invoke(method, given.at(2), given.arguments(3))
	case "call":
		if block, ok := given.at(0).(*ruby.Proc); ok {
			return block.CallWith(given.arguments(1))
		}
	case "constant":
		if owner := given.class(0); owner != nil {
			return s.in.ConstantIn(owner, given.text(1))
		}
	case "require":
		return s.require(given.text(0), given.at(1))
	case "load":
		return s.loadByName(given.text(0), given.at(1))
	case "substitute":
		return s.substitute(given.text(0))
	case "path", "folder", "pattern":
		return s.localPath(kind, given.text(0))
	case "program":
		return s.localCommand(given)
	case "ask":
		return nil, s.refuseIfSealed(given.text(0))
	case "unsupported":
		return nil, s.in.Unsupported(given.text(0))
	case "now":
		return value.Int(s.in.Host.Now().UnixNano()), nil
	case "native":
		s.readsMore = true
		return nil, nil
	}
	return nil, s.fail(errGarbled)
}
