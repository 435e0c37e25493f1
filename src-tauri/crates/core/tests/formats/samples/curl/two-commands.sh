curl 'https://shop.example.com/orders?status=open' -H 'Authorization: Bearer sample-token'
curl https://shop.example.com/notes -H 'Authorization: Bearer other-token' --json '{"text": "Call back"}'
