package standard

import (
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/collection"
)

func collectionLibraries() []ruby.Library {
	return collection.Libraries()
}
