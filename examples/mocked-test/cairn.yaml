name: mocked-test
