package ruby

// LastMatch returns $~ of the Ruby code that called the running built-in method.
func (in *Interpreter) LastMatch() Value { return in.frame.home.match }

// SetLastMatch sets $~ to a MatchData or nil. $1, $& and the like call its [], pre_match, post_match and captures.
func (in *Interpreter) SetLastMatch(match Value) { in.frame.home.match = match }

// Global returns a global variable, such as "$stdout".
func (in *Interpreter) Global(name string) (Value, error) {
	switch name = globalName(name); name {
	case "$~":
		return in.LastMatch(), nil
	case "$!":
		return in.handling, nil
	}
	if v, ok := in.globals[name]; ok {
		return v, nil
	}
	global, ok := in.runtime.globals[name]
	if !ok {
		return nil, nil
	}
	v, err := global.Make(in)
	if err == nil {
		in.SetGlobal(name, v)
	}
	return v, err
}

// SetGlobal sets a global variable.
func (in *Interpreter) SetGlobal(name string, v Value) {
	if name = globalName(name); name == "$~" {
		in.SetLastMatch(v)
		return
	}
	if in.globals == nil {
		in.globals = map[string]Value{}
	}
	in.globals[name] = v
}

func globalName(name string) string {
	switch name {
	case "$:", "$-I":
		return "$LOAD_PATH"
	case `$"`:
		return "$LOADED_FEATURES"
	case "$0":
		return "$PROGRAM_NAME"
	case "$>":
		return "$stdout"
	case "$ERROR_INFO":
		return "$!"
	case "$LAST_MATCH_INFO":
		return "$~"
	}
	return name
}
