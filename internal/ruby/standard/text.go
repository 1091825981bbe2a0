package standard

import (
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/text"
)

func textLibraries() []ruby.Library {
	return []ruby.Library{text.Library()}
}
