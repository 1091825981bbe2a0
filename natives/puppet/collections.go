package puppet

func collectionFunctions() []*Function { return nil }
