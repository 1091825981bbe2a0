package syntax

import (
	"sync/atomic"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/scope"
)

// An Expr is a node of the tree. In Puppet every statement is an expression.
type Expr interface {
	// Pos is the place that Puppet reports for the node. It points into the tree and must not be changed.
	Pos() *catalog.Position
}

type located struct{ at catalog.Position }

// Pos implements [Expr].
func (l *located) Pos() *catalog.Position { return &l.at }

// A Literal is a string, bare word, number, boolean, regular expression, default or undef (nil).
type Literal struct {
	located
	// Value is frozen.
	Value value.Value
	// Bare marks a name that was written without quotes. A word that is no valid name, such as a-b, is a plain string.
	Bare bool
}

// An Interpolation is a string with expressions in it. Its plain stretches are string literals, none of them empty.
type Interpolation struct {
	located
	Parts []Expr
}

// A Heredoc wraps a string Literal or an Interpolation.
type Heredoc struct {
	located
	// Syntax is the language that the text claims to be in, such as "json", or empty.
	Syntax string
	Text   Expr
}

// An Array is a list in brackets. Its items may be splats.
type Array struct {
	located
	Items []Expr
}

// A Hash is a hash in braces, or a run of entries among arguments.
type Hash struct {
	located
	Entries []Entry
}

// An Entry is a pair in a hash or a selector, placed at its arrow.
type Entry struct {
	located
	Key, Value Expr
}

// VariableKind says where a variable is looked for.
type VariableKind uint8

// The kinds of variable.
const (
	PlainVariable     VariableKind = iota // $x
	MatchVariable                         // $1
	TopVariable                           // $::x
	QualifiedVariable                     // $a::b::x and $::a::b::x
)

// A Variable reads a variable, or names the one that an Assignment sets.
type Variable struct {
	// Name is as written, without the dollar sign.
	Name string
	Kind VariableKind
	// Group is the number of a MatchVariable.
	Group int32
	// Hint is the evaluator's.
	Hint scope.Hint
	// Class is "a::b" in a QualifiedVariable, and Leaf is the last segment of any name.
	Class, Leaf string
	located
}

// A TypeName is a capitalized name.
type TypeName struct {
	located
	// Name is as written, with any leading "::".
	Name string
	// Cache is the evaluator's.
	Cache atomic.Value
}

// An Access is Operand[Keys].
type Access struct {
	located
	Operand Expr
	Keys    []Expr
	// Constant says that the operand is a TypeName and that the keys hold only literals, negated numbers,
	// type names, constant accesses, and arrays and hashes of these.
	Constant bool
	// Tested says that the code only asks whether there is a value, as a condition does.
	Tested bool
	// Offered is the call of which this is an argument that others follow, or nil.
	Offered *Call
	// Cache is the evaluator's.
	Cache atomic.Value
}

// A Paren is an expression in parentheses. See [Unparen].
type Paren struct {
	located
	Inner Expr
}

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.Inner
	}
}

// A Unary is OpNot, OpNegate or OpSplat.
type Unary struct {
	located
	Op      Op
	Operand Expr
}

// A Binary is an arithmetic, logical, comparing or matching operation, placed at its operator.
type Binary struct {
	located
	Op          Op
	Left, Right Expr
}

// A Relationship is one of the four arrows, placed at the arrow. Chains nest to the left.
type Relationship struct {
	located
	Op          Op
	Left, Right Expr
}

// An Assignment is placed at its equals sign. Its target is a plain Variable or an Array of targets.
type Assignment struct {
	located
	Target, Value Expr

	op Op
}

// A Block is a list of statements. Its value is that of the last, or undef.
type Block struct {
	located
	Statements []Expr
}

// An If is an if, an elsif (alone in the Else of another) or, if Negated, an unless.
type If struct {
	located
	Test    Expr
	Negated bool
	// Then is never nil; Else is nil if there is none.
	Then, Else *Block
}

// A Case is a case statement.
type Case struct {
	located
	Test    Expr
	Options []CaseOption
}

// A CaseOption is one branch of a Case, placed at its colon. Its values may be splats or default, also in parentheses.
type CaseOption struct {
	located
	Values []Expr
	Body   *Block
}

// A Selector is Test ? { Entries }.
type Selector struct {
	located
	Test    Expr
	Entries []Entry
}

// A Call is a call in any of its spellings. The receiver of a method call is the first argument,
// and T(x) is new(T, x). Arguments may be splats.
type Call struct {
	located
	// Name is as written, with any leading "::".
	Name string
	Args []Expr
	// Lambda is nil if there is none.
	Lambda *Lambda
	// Method says that the call was written with a dot.
	Method bool
	// Cache is the evaluator's.
	Cache atomic.Value

	functor Expr // what stood before the parentheses of a plain call
}

// A Routine is the part that lambdas, classes, defined types, functions, nodes and templates have in common.
type Routine struct {
	Params []Param
	// Body is never nil.
	Body *Block
	// Assigned names the variables that the body sets one at a time, outside its lambdas and definitions. A name may repeat.
	Assigned []string
}

// A Param is a parameter, placed at its name.
type Param struct {
	located
	Name string
	// Type and Default are nil if there is none.
	Type, Default Expr
	// Rest marks *$name.
	Rest bool
}

// A Lambda is the block of a Call.
type Lambda struct {
	located
	Routine
	// ReturnType is nil if there is none.
	ReturnType Expr
	isApplied  bool // the block of a plan's apply
}

// Form says whether a resource is declared with @ or @@.
type Form uint8

// The forms.
const (
	Regular Form = iota
	Virtual
	Exported
)

// A Resource declares resources or, if Type is the bare word "class", classes.
type Resource struct {
	located
	Form Form
	// Discarded says that nothing takes the value of the declaration. See [MarkDiscarded].
	Discarded bool
	Type      Expr
	Bodies    []ResourceBody
}

// A ResourceBody is a title with its attributes. Like Puppet's, it has the place of its Resource.
type ResourceBody struct {
	located
	Title      Expr
	Attributes []Attribute
}

// An Attribute is name => value, name +> value or * => hash, placed at the name.
type Attribute struct {
	located
	// Name is "*" in a Splat.
	Name          string
	Value         Expr
	Append, Splat bool
}

// A Defaults is Type { Attributes }.
type Defaults struct {
	located
	Type       *TypeName
	Attributes []Attribute

	form Form
}

// An Override is Target { Attributes }. Target may also give a bare type, as Resource['file'] does.
type Override struct {
	located
	Target     *Access
	Attributes []Attribute

	form Form
}

// A Collector is Type <| Query |> { Attributes }.
type Collector struct {
	located
	// Type is a TypeName.
	Type     Expr
	Exported bool
	// Query is nil, or made of Paren and of Binary with OpAnd, OpOr, OpEqual and OpNotEqual.
	Query      Expr
	Attributes []Attribute
}

// A Class defines a class, or a defined type if IsDefine. As a statement it does nothing, like all definitions.
type Class struct {
	located
	Routine
	// Name includes the names of the classes around it, and has no leading "::".
	Name string
	// Parent is as written, or empty.
	Parent   string
	IsDefine bool
}

// A Node is a node definition.
type Node struct {
	located
	Routine
	// Matches are literals: strings, regular expressions and default.
	Matches []*Literal

	hosts  []Expr
	parent Expr
}

// A Function defines a function.
type Function struct {
	located
	Routine
	Name string
	// ReturnType is nil if there is none.
	ReturnType Expr
}

// A TypeAlias is type Name = Type. The short forms of object types are spelt out as Object[{…}].
type TypeAlias struct {
	located
	Name string
	Type Expr
	// Cache is for the evaluator.
	Cache atomic.Value
}

// A TypeMapping is type Runtime[…] = Type, which ties types to classes of the host language.
type TypeMapping struct {
	located
	Runtime, Type Expr
}

// A RenderText writes a stretch of a template.
type RenderText struct {
	located
	Text string
}

// A Render is <%= Value %>. Its value may be a Block.
type Render struct {
	located
	Value Expr
}

// A reservedWord and a typeDefinition parse, but never pass validation.
type (
	reservedWord struct {
		located
		word string
	}
	typeDefinition struct {
		located
		body *Block
	}
)

// A Program is a parsed manifest. Its lists are in the order in which the definitions end, so inner ones come first.
type Program struct {
	Routine
	File      string
	Classes   []*Class
	Defines   []*Class
	Nodes     []*Node
	Functions []*Function
	Aliases   []*TypeAlias
	Mappings  []*TypeMapping
	// Warnings are what Puppet logs when it reads the file.
	Warnings []catalog.Message
}

// A Template is a parsed EPP template.
type Template struct {
	located
	Routine
	// HasParams says that the template has a parameter list, even an empty one.
	HasParams bool
	Warnings  []catalog.Message
}
