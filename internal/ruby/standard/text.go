package standard

import (
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/number"
	"github.com/purser-iac/purser/internal/ruby/core/text"
	"github.com/purser-iac/purser/internal/ruby/library/base64"
	"github.com/purser-iac/purser/internal/ruby/library/digest"
	"github.com/purser-iac/purser/internal/ruby/library/securerandom"
	"github.com/purser-iac/purser/internal/ruby/library/stringio"
	"github.com/purser-iac/purser/internal/ruby/library/strscan"
)

func textLibraries() []ruby.Library {
	return []ruby.Library{
		text.Library(), number.Library(), digest.Library(), digest.OpenSSL(), digest.Zlib(), base64.Library(),
		securerandom.Library(), strscan.Library(), stringio.Library(),
	}
}
