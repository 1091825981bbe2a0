package syntax

import (
	"sync/atomic"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// A Node is an expression. A nil Node is Ruby's nil.
type Node interface{ isNode() }

type node struct{}

func (node) isNode() {}

// Literals.
type (
	// A Literal is a value that is frozen, and so the same each time.
	Literal struct {
		node
		Value value.Value
	}
	// A String gives a new string each time.
	String struct {
		node
		Text string
	}
	// An Interpolation joins its parts into a string or a symbol.
	Interpolation struct {
		node
		Parts  []Node
		Symbol bool
	}
	// A Regexp has a Source that is a *String or an *Interpolation.
	Regexp struct {
		node
		Line   int
		Source Node
		Flags  regex.Flags
		// Compiled is set on first use if the source is constant.
		Compiled atomic.Pointer[regex.Regexp]
	}
	// An Array is a list in brackets.
	Array struct {
		node
		Items []Node
	}
	// A Hash is a list of pairs, in braces or as the keyword arguments of a call.
	Hash struct {
		node
		Pairs    []Pair
		Keywords bool
	}
	// A Range is a..b or a...b.
	Range struct {
		node
		Line       int
		Begin, End Node
		Exclusive  bool
	}
	// A Splat is *value in a list, among targets or in a pattern. In the last two, Value may be nil.
	Splat struct {
		node
		Value Node
	}
	// A Lambda is ->() {}.
	Lambda struct {
		node
		Scope *Scope
	}
)

// A Pair is an entry of a Hash, or **Value if Spread is set.
type Pair struct {
	Key, Value Node
	Spread     bool
}

// Variables and assignment.
type (
	// Self is self.
	Self struct{ node }
	// A Local is a slot of the scope that is Depth blocks out.
	Local struct {
		node
		Slot, Depth int
	}
	// An Ivar is @name.
	Ivar struct {
		node
		Line int
		Name string
	}
	// A ClassVar is @@name.
	ClassVar struct {
		node
		Line int
		Name string
	}
	// A Global is $name.
	Global struct {
		node
		Name string
	}
	// A MatchPart is $1 or $& (group 0), or else the result of a Method of the last match.
	MatchPart struct {
		node
		Group  int
		Method string
	}
	// A Constant is Name, Owner::Name or ::Name.
	Constant struct {
		node
		Line  int
		Owner Node
		Top   bool
		Name  string
	}
	// An Attribute is the target receiver.name or receiver[args].
	Attribute struct {
		node
		Get, Set *Call
	}
	// Targets take an array apart. Splat is the index of the *Splat among them, or -1.
	Targets struct {
		node
		Items []Node
		Splat int
	}
	// An Assign sets a variable, a Constant, an Attribute or Targets.
	Assign struct {
		node
		Target, Value Node
	}
	// An Update is target op= value. Operator is a call without receiver and arguments, or nil for ||= and &&=.
	Update struct {
		node
		Target, Value Node
		Operator      *Call
		Or            bool
	}
	// A NamedMatch is a literal =~ that sets a variable for each named group.
	NamedMatch struct {
		node
		Match   Node
		Names   []string
		Targets []*Local
	}
)

// A Shortcut names a call that the evaluator may answer without looking it up.
type Shortcut uint8

// The shortcuts. Those up to Append take one argument, and the others none.
const (
	NoShortcut Shortcut = iota
	Add
	Subtract
	Less
	Greater
	AtMost
	AtLeast
	Equal
	NotEqual
	Index
	Debug // with an interpolation
	Peek  // looks a local variable or a text up in what to_hash gives
	Append
	Not
	IsNil
	ToS
)

// Arguments are what a call, super or yield passes.
type Arguments struct {
	Args []Node
	// Plain says that there is no *Splat and no keyword among Args.
	Plain bool
	// At most one of Block and BlockArg is set.
	Block    *Scope
	BlockArg Node
}

// Calls.
type (
	// A Call calls a method. Operators are calls too.
	Call struct {
		node
		Arguments
		Line     int
		Receiver Node // nil for self, with private methods allowed
		Name     string
		Hash     uint32 // of Name
		Shortcut Shortcut
		Safe     bool // &.
		// Bare says that there are no parentheses, arguments or block.
		Bare bool
	}
	// A Super calls the next method of the same name. The arguments of a bare super are spelt out.
	Super struct {
		node
		Arguments
		Line     int
		Implicit bool
	}
	// A Yield calls the method's block.
	Yield struct {
		node
		Arguments
		Line int
	}
)

// JumpKind tells break, next, redo, retry and return apart.
type JumpKind uint8

// The kinds of jump.
const (
	Break JumpKind = iota
	Next
	Redo
	Retry
	Return
)

// Control flow.
type (
	// A Sequence is statements, or an expression in parentheses.
	Sequence struct {
		node
		Items []Node
	}
	// A Logical is && or ||.
	Logical struct {
		node
		Left, Right Node
		Or          bool
	}
	// Defined is defined?(Value).
	Defined struct {
		node
		Value Node
	}
	// An If is also unless and ?:.
	If struct {
		node
		Test, Then, Else Node
	}
	// A FlipFlop is a range as a condition. State remembers whether it is on.
	FlipFlop struct {
		node
		On, Off   Node
		Exclusive bool
		State     *Local
	}
	// A While is also until. BodyFirst is begin … end while.
	While struct {
		node
		Test, Body       Node
		Until, BodyFirst bool
	}
	// A Case is case … when. Without a Subject the tests are conditions.
	Case struct {
		node
		Subject, Else Node
		Whens         []When
	}
	// A Begin is a body with rescue, else and ensure clauses.
	Begin struct {
		node
		Body, Else, Ensure Node
		Rescues            []Rescue
	}
	// A Jump leaves or restarts a loop, block or method. InLoop says that it belongs to a While.
	Jump struct {
		node
		Line   int
		Kind   JumpKind
		InLoop bool
		Value  Node
	}
)

// A When is a branch of a Case.
type When struct {
	Line  int
	Tests []Node
	Body  Node
}

// A Rescue is a clause of a Begin.
type Rescue struct {
	Classes      []Node
	Target, Body Node
}

// Pattern matching. Any other node in a pattern is a value to compare with ===.
type (
	// A CaseIn is case … in, and also the one-line forms. Without an Else, no match is an error.
	CaseIn struct {
		node
		Line          int
		Subject, Else Node
		Branches      []Branch
	}
	// A Capture sets Target if Pattern, which may be nil, matches.
	Capture struct {
		node
		Pattern Node
		Target  *Local
	}
	// Alternatives is Left | Right.
	Alternatives struct {
		node
		Left, Right Node
	}
	// An ArrayPattern has up to two *Splat among its Items.
	ArrayPattern struct {
		node
		Class Node
		Items []Node
	}
	// A HashPattern has symbols as keys. Exact forbids other keys, and Rest takes them.
	HashPattern struct {
		node
		Class    Node
		Keys     []value.Value
		Patterns []Node
		Rest     *Local
		Exact    bool
	}
)

// A Branch is a branch of a CaseIn.
type Branch struct{ Pattern, Guard, Body Node }

// Definitions.
type (
	// A Def defines a method, of Singleton if that is set.
	Def struct {
		node
		Singleton Node
		Name      string
		Scope     *Scope
	}
	// A Class opens a class or a module.
	Class struct {
		node
		Path   *Constant
		Super  Node
		Module bool
		Scope  *Scope
	}
	// A SingletonClass is class << Of.
	SingletonClass struct {
		node
		Of    Node
		Scope *Scope
	}
	// An Alias gives the method Old the name New. Both give symbols.
	Alias struct {
		node
		Line     int
		New, Old Node
	}
	// An Undef undefines methods.
	Undef struct {
		node
		Line  int
		Names []Node
	}
	// Unsupported is valid syntax that cannot be run.
	Unsupported struct {
		node
		Line int
		Name string
	}
)
