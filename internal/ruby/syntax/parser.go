package syntax

// A Node is an expression.
type Node interface{}

// Parse parses a file.
func Parse(file, text string) (*Program, error) {
	return nil, &Error{File: file, Line: 1, Message: "the parser is not built"}
}
