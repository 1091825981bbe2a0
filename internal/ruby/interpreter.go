package ruby

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/internal/source"
)

// Value is any Ruby value. Ruby's nil is Go's.
type Value = value.Value

const (
	// maxDepth bounds nested calls, well within Go's limit on the stack.
	maxDepth = 10000
	// MaxSize bounds the bytes of a string and the items of an array that code can ask for.
	MaxSize = 1 << 28
	// ticksPerCheck is how many steps pass between looks at the context.
	ticksPerCheck = 1024
	longestTrace  = 256
)

// A Host is the world outside an interpreter. Every field may be left out.
type Host struct {
	Context context.Context
	Files   *source.Reader
	Now     func() time.Time
	// LoadPath gives the first value of $LOAD_PATH. It is called when that is first needed.
	LoadPath func() []string
	// Stdout and Stderr take what puts and warn print.
	Stdout, Stderr io.Writer
	// Sealed is true while code is meant for another machine, so that nothing may be asked of this one.
	Sealed bool
	// Phase names what the other fields do. Work is reused only under a host of the same phase.
	Phase string

	// MissingConstant is asked for a constant that is defined nowhere; owner is where it was sought first.
	MissingConstant func(owner *Class, name string) (v Value, found bool, err error)
	// MissingFeature is asked when require finds neither a library nor a file. True makes the require succeed.
	MissingFeature func(name string) (bool, error)
}

// An Interpreter is the state of all Ruby code in one compile, or in one after another: see [Interpreter.KeepWork].
// It is not safe for concurrent use.
type Interpreter struct {
	// Host may be changed between calls, or for the length of one.
	Host Host

	runtime  *Runtime
	partner  Partner
	keeper   *keeper // nil if it serves one compile
	core     [coreClassCount]*Class
	builtins []*Class // by the index of the definition
	loaded   []bool   // by the index of the library
	main     *Object

	globals  Table[Value]
	features Table[bool] // what require has loaded, by path or by name
	extras   map[Value]*Object
	states   []any // see State
	lasting  []any // see Lasting
	ids      map[Value]int64
	visiting []visit
	visits   int // since the outermost began

	frame       *frame
	spare       *frame // a list of frames to use again, linked by caller
	topNesting  *nesting
	runNesting  *nesting // that of the latest RunAs
	spareJump   *jump    // one that has landed, to use again
	handling    Value    // $!
	depth       int
	ticks       int
	invocations uint // counts the calls of methods
	mutations   uint // counts the changes to values and objects

	order     uint32 // counts the classes, methods and constants that were made
	revision  uint32 // changes with the methods of a class that others inherit from
	hierarchy uint32 // changes when the ancestors of a class may have
	hooked    bool   // code has defined method_added or singleton_method_added
	patched   bool   // code has changed a core class, so operators must be looked up

	recentClasses [64]*Class // by the length of the name that Go code asked for
	refusal       missing    // why method_missing was called last

	slabs   slabSet
	lookups lookups
}

type slabSet struct {
	classes      slab.Slab[Class]
	classLists   slab.Slab[*Class]
	methods      slab.Slab[method]
	methodTables slab.Slab[nameTable[*method]]
	methodLists  slab.Slab[nameEntry[*method]]
	values       slab.Slab[Value]
	strings      slab.Slab[value.String]
	arrays       slab.Slab[value.Array]

	// These may come from a yard, since no result of a compile holds them.
	variables *slab.Slab[variable]
	frames    *slab.Slab[frame]
	procs     *slab.Slab[Proc]
}

func newSlabs(yard *slab.Yard) slabSet {
	return slabSet{variables: slab.Of[variable](yard), frames: slab.Of[frame](yard), procs: slab.Of[Proc](yard)}
}

func (host Host) withDefaults() Host {
	if host.Context == nil {
		host.Context = context.Background()
	}
	if host.Files == nil {
		host.Files = source.NewStore(nil).Reader()
	}
	if host.Now == nil {
		host.Now = time.Now
	}
	if host.Stdout == nil {
		host.Stdout = io.Discard
	}
	if host.Stderr == nil {
		host.Stderr = io.Discard
	}
	return host
}

// New returns an interpreter in which no code has run.
func (r *Runtime) New(host Host) *Interpreter {
	in := &Interpreter{
		Host: host.withDefaults(), runtime: r, revision: 1, hierarchy: 1, slabs: newSlabs(nil),
		builtins: make([]*Class, len(r.definitions)), loaded: make([]bool, len(r.libraries)),
	}
	for i := range r.libraries[0].Classes {
		in.core[i] = in.builtin(r.definitions[r.libraries[0].Classes[i].Name])
	}
	in.main = NewObject(in.core[objectClass], nil)
	in.topNesting = &nesting{class: in.core[objectClass]}
	in.frame = &frame{self: in.main, nesting: in.topNesting, definee: in.core[objectClass]}
	in.frame.home = in.frame
	return in
}

func (in *Interpreter) nextOrder() uint32 {
	in.order++
	return in.order
}

// Changes returns a number that grows with every change to a value, an object, a method or a constant.
func (in *Interpreter) Changes() uint { return in.mutations + uint(in.lookups.clock) }

// Main returns the object that is self at the top level.
func (in *Interpreter) Main() *Object { return in.main }

// State returns the compile's one value of type T, which starts as zero. Libraries keep their state in it.
// Work that asks for it is not reused.
func State[T any](in *Interpreter) *T {
	in.Unrepeatable()
	return stateIn[T](&in.states)
}

// HasState reports whether the compile has asked for its [State] of type T.
func HasState[T any](in *Interpreter) bool {
	return slices.ContainsFunc(in.states, func(state any) bool { _, ok := state.(*T); return ok })
}

// Lasting is [State] for a value that lasts as long as the interpreter, and so must not carry one compile into the next.
func Lasting[T any](in *Interpreter) *T { return stateIn[T](&in.lasting) }

func stateIn[T any](states *[]any) *T {
	for _, kept := range *states { // there are few, and the first are asked for most
		if state, ok := kept.(*T); ok {
			return state
		}
	}
	state := new(T)
	*states = append(*states, state)
	return state
}

// Tick returns the context's error once the compile is cancelled. Calling a block ticks; any other loop whose
// length code controls must call it.
func (in *Interpreter) Tick() error {
	if in.ticks++; in.ticks%ticksPerCheck != 0 {
		return nil
	}
	return in.Host.Context.Err()
}

// Enter counts a level of recursion, and raises SystemStackError at too many. After a nil result, call [Interpreter.Leave].
// Calling a method or a block counts already.
func (in *Interpreter) Enter() error {
	if in.depth >= maxDepth {
		return in.tooDeep()
	}
	in.depth++
	return nil
}

func (in *Interpreter) tooDeep() error {
	in.Unrepeatable()
	return in.Raise("SystemStackError", "stack level too deep")
}

// Leave undoes [Interpreter.Enter].
func (in *Interpreter) Leave() { in.depth-- }

// CheckSize raises ArgumentError if a string or array of count pieces of the given size would be too big.
func (in *Interpreter) CheckSize(count, size int) error {
	if size > 0 && count > MaxSize/size {
		return in.Raise("ArgumentError", "argument too big")
	}
	return nil
}

// longVisit is the number of inner values after which a task has the size of the whole bounded.
const longVisit = 1 << 12

type visit struct {
	task  string
	value Value
}

// Visit guards a task such as "inspect" against a value that holds itself. It returns false if the task is under way
// for v already. After true, call [Interpreter.EndVisit].
func (in *Interpreter) Visit(task string, v Value) bool {
	for _, open := range in.visiting {
		if open.value == v && open.task == task {
			return false
		}
	}
	if len(in.visiting) == 0 {
		in.visits = 0
	} else if in.visits++; in.visits == longVisit {
		for _, open := range in.visiting {
			value.Bound(open.value)
		}
	}
	in.visiting = append(in.visiting, visit{task, v})
	return true
}

// EndVisit ends the latest [Interpreter.Visit].
func (in *Interpreter) EndVisit() { in.visiting = in.visiting[:len(in.visiting)-1] }

// ObjectID returns a number that only v has, and that is the same on every run.
func (in *Interpreter) ObjectID(v Value) int64 {
	switch v := v.(type) {
	case nil:
		return 8
	case value.Bool:
		if v {
			return 20
		}
		return 0
	case value.Int:
		return 2*int64(v) + 1
	}
	in.Unrepeatable()
	id, ok := in.ids[v]
	if !ok {
		if in.ids == nil {
			in.ids = map[Value]int64{}
		}
		id = 60 + 20*int64(len(in.ids))
		in.ids[v] = id
	}
	return id
}
