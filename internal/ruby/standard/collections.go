package standard

import "github.com/purser-iac/purser/internal/ruby"

func collectionLibraries() []ruby.Library {
	return []ruby.Library{}
}
