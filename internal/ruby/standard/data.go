package standard

import "github.com/purser-iac/purser/internal/ruby"

func dataLibraries() []ruby.Library {
	return []ruby.Library{}
}
