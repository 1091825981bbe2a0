package syntax

// Op is an operator.
type Op uint8

// The operators.
const (
	OpAdd Op = iota
	OpSubtract
	OpMultiply
	OpDivide
	OpModulo
	OpShiftLeft
	OpShiftRight
	OpEqual
	OpNotEqual
	OpLess
	OpLessEqual
	OpGreater
	OpGreaterEqual
	OpMatch
	OpNotMatch
	OpIn
	OpAnd
	OpOr

	OpNot
	OpNegate
	OpSplat

	OpBefore    // ->
	OpNotify    // ~>
	OpRequire   // <-
	OpSubscribe // <~

	opAssign
	opAppend
	opDelete
)

var opTexts = [...]string{
	"+", "-", "*", "/", "%", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "=~", "!~", "in", "and", "or",
	"!", "-", "*", "->", "~>", "<-", "<~", "=", "+=", "-=",
}

// String returns the operator as it is written.
func (o Op) String() string { return opTexts[o] }
