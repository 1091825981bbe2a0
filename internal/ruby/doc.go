// Package ruby runs Ruby 3.1: it holds the object model and the evaluator. The built-in classes are in the packages
// under core and library, and package standard puts them together.
//
// A [Runtime] is built once a process and never changes. An [Interpreter] serves one compile at a time, and holds
// all that Ruby code can change. Values are those of package value, unwrapped, and *regex.Regexp, [*Range],
// [*Proc], [*Class] and [*Object]. Whatever leaves a method early is a Go error: hand on every error unchanged.
//
// A built-in method gets a [Call], through which it also reaches the interpreter:
//
//	func arrayMethods() []ruby.Method {
//		return []ruby.Method{
//			{Name: "map collect", Iterator: true, Run: arrayMap},
//			{Name: "first", Max: 1, Run: arrayFirst},
//			{Name: "push append", Max: ruby.Any, Mutates: true, Run: arrayPush},
//		}
//	}
//
//	func arrayMap(c ruby.Call) (ruby.Value, error) {
//		array, mapped := c.Self.(*value.Array), value.NewArray()
//		for i := 0; i < array.Len(); i++ {
//			item, err := c.Yield(array.Items[i])
//			if err != nil {
//				return nil, err
//			}
//			mapped.Append(item)
//		}
//		return mapped, nil
//	}
//
// An interpreter may keep work for later compiles (reuse.go). So a method that changes its receiver says Mutates, one that
// changes anything else first calls [Interpreter.WillChange], and whatever can differ between compiles is reached through
// [State] or the [Host], or calls [Interpreter.Unrepeatable].
//
// A [Library] declares classes. Several libraries may declare one class, and their methods add up. An object that
// Go code backs keeps its state in [Object.Data]:
//
//	func Library() ruby.Library {
//		return ruby.Library{Features: []string{"strscan"}, Classes: []ruby.Definition{
//			{Name: "StringScanner", NewData: func() any { return &scanner{} }, Methods: scannerMethods},
//			{Name: "StringScanner::Error", Super: "StandardError"},
//		}}
//	}
//
//	func scannerPos(c ruby.Call) (ruby.Value, error) { return value.Int(ruby.Data[*scanner](c.Self).pos), nil }
package ruby
