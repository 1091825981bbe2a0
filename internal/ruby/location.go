package ruby

import (
	"strconv"
)

// A Location is a place in Ruby code.
type Location struct {
	File string
	Line int
	// Label names the method or block, as a backtrace does.
	Label string
}

// String returns the location as a line of a backtrace.
func (l Location) String() string {
	return l.File + ":" + strconv.Itoa(l.Line) + ":in `" + l.Label + "'"
}

// Location returns the place that is running, outside of libraries. It is zero if no Ruby code runs.
func (in *Interpreter) Location() Location {
	for f := in.frame; f != nil; f = f.caller {
		if f.visible() {
			return f.location()
		}
	}
	return Location{}
}

// Backtrace returns the places of the running calls outside of libraries, innermost first.
func (in *Interpreter) Backtrace() []Location {
	in.Unrepeatable()
	return in.backtrace()
}

func (in *Interpreter) backtrace() []Location {
	var trace []Location
	for f := in.frame; f != nil && len(trace) < longestTrace; f = f.caller {
		if f.visible() {
			trace = append(trace, f.location())
		}
	}
	return trace
}
