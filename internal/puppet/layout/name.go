package layout

// IsModuleName reports whether Puppet takes a folder of that name for a module.
func IsModuleName(name string) bool { return isModuleName(name) }
