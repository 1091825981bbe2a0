package standard

import (
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/collection"
	"github.com/purser-iac/purser/internal/ruby/library/files"
	"github.com/purser-iac/purser/internal/ruby/library/gem"
	"github.com/purser-iac/purser/internal/ruby/library/network"
	"github.com/purser-iac/purser/internal/ruby/library/ostruct"
	"github.com/purser-iac/purser/internal/ruby/library/shellwords"
	"github.com/purser-iac/purser/internal/ruby/library/system"
)

func collectionLibraries() []ruby.Library {
	return append(collection.Libraries(),
		files.Library(),
		gem.Library(),
		network.Library(),
		ostruct.Library(),
		shellwords.Library(),
		system.Library(),
	)
}
