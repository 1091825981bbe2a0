package ruby

// LastMatch returns $~ of the Ruby code that called the running built-in method.
func (in *Interpreter) LastMatch() Value { return in.matchIn(in.frame.home) }

// SetLastMatch sets $~ to a MatchData or nil. $1, $& and the like call its [], pre_match, post_match and captures.
func (in *Interpreter) SetLastMatch(match Value) {
	home := in.frame.home
	if home.match = match; home.kept != notKept {
		in.keeper.noteMatch(home)
	}
}

// SaveLastMatch returns a function that puts $~ back as it is now.
func (in *Interpreter) SaveLastMatch() func() {
	home := in.frame.home
	match, at := home.match, home.matchedAt
	return func() { home.match, home.matchedAt = match, at }
}

func (in *Interpreter) matchIn(home *frame) Value {
	if home.kept != notKept {
		in.keeper.checkMatch(home)
	}
	return home.match
}

// Global returns a global variable, such as "$stdout".
func (in *Interpreter) Global(name string) (Value, error) {
	switch name = globalName(name); name {
	case "$~":
		return in.LastMatch(), nil
	case "$!":
		return in.handling, nil
	}
	if v, ok := in.globals.Find(in, name); ok {
		return v, nil
	}
	global, ok := in.runtime.globals[name]
	switch {
	case !ok:
		return nil, nil
	case name == "$LOAD_PATH" && in.keeper != nil:
		return in.keeper.readLoadPath(global)
	}
	return in.Reuse(Work{Name: name}, func() (Value, error) {
		v, err := global.Make(in)
		if err == nil {
			in.SetGlobal(name, v)
		}
		return v, err
	})
}

// SetGlobal sets a global variable.
func (in *Interpreter) SetGlobal(name string, v Value) {
	if name = globalName(name); name == "$~" {
		in.SetLastMatch(v)
		return
	}
	in.globals.Set(in, name, v, v)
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
