// Package randomtest holds the interpreter against real Ruby on code that is drawn at random from the grammars in testdata.
//
//	go test -tags external ./internal/ruby/randomtest -seed 2 -draws 20000
//
// In a grammar, a line such as "Text:" opens a rule, and each indented line under it lists choices, parted by " ¦ ".
// In a choice, $Text stands for any choice of that rule. Drawing begins at the rule Start. A # begins a line of comment.
package randomtest
