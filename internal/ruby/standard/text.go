package standard

import "github.com/purser-iac/purser/internal/ruby"

func textLibraries() []ruby.Library {
	return []ruby.Library{}
}
