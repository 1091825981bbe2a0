package cli

import (
	"context"
	"errors"

	"github.com/purser-iac/purser/catalog"
)

func (s *settings) compileCloudFormation(context.Context) (*catalog.Catalog, error) {
	return nil, errors.New("this build cannot compile CloudFormation templates")
}
