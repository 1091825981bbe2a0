package standard

import (
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/library/json"
	"github.com/purser-iac/purser/internal/ruby/library/psych"
)

func dataLibraries() []ruby.Library {
	return []ruby.Library{json.Library(), json.PSONLibrary(), psych.Library()}
}
