// Real Kafka clients against the running server. A consumer is always a new client, so that it has nothing cached.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as confluent from "@confluentinc/schemaregistry";
import { SchemaRegistry, SchemaType } from "@kafkajs/confluent-schema-registry";
import { emailOf, type Server, startServer, tokenOf } from "@/test/server";
import { expect, test } from "./fixtures";

const root = ({ url }: Server) => `${url}/api/schema-registry`;
const kafkajs = (server: Server) =>
  new SchemaRegistry({ host: root(server), auth: { username: "token", password: tokenOf("producer") } });
const client = (server: Server) =>
  new confluent.SchemaRegistryClient({
    baseURLs: [root(server)],
    basicAuthCredentials: { credentialsSource: "USER_INFO", userInfo: `token:${tokenOf("producer")}` },
  });
const { VALUE } = confluent.SerdeType;

const record = (name: string, ...fields: object[]) =>
  JSON.stringify({ type: "record", name, namespace: "shop", fields });
const order = { sku: "A-1", total: { cents: 1250 } };

const WITH_REFERENCES = [
  {
    type: SchemaType.AVRO,
    name: "shop.Money",
    money: record("Money", { name: "cents", type: "int" }),
    schema: record("Order", { name: "sku", type: "string" }, { name: "total", type: "shop.Money" }),
  },
  {
    type: SchemaType.JSON,
    name: "https://example.com/money.json",
    money: '{"$id":"https://example.com/money.json","type":"object","properties":{"cents":{"type":"integer"}}}',
    schema:
      '{"type":"object","properties":{"sku":{"type":"string"},"total":{"$ref":"https://example.com/money.json"}}}',
  },
  {
    type: SchemaType.PROTOBUF,
    name: "shop/money.proto",
    money: 'syntax = "proto3"; package shop; message Money { int32 cents = 1; }',
    schema:
      'syntax = "proto3"; package shop; import "shop/money.proto"; message Order { string sku = 1; Money total = 2; map<string, Kind> kinds = 3; optional string note = 4; enum Kind { NONE = 0; } }',
  },
] as const;

for (const { type, name, money, schema } of WITH_REFERENCES) {
  test(`${type} with a reference goes from KafkaJS to both clients`, async ({ server }) => {
    const producer = kafkajs(server);
    const references = [{ name, subject: `shared/${type}`, version: 1 }];
    await producer.register({ type, schema: money }, { subject: `shared/${type}` });
    const { id } = await producer.register({ type, schema, references }, { subject: `orders-${type}-value` });
    const message = await producer.encode(id, order);
    expect(await kafkajs(server).decode(message)).toMatchObject(order);

    const Deserializer = {
      AVRO: confluent.AvroDeserializer,
      JSON: confluent.JsonDeserializer,
      PROTOBUF: confluent.ProtobufDeserializer,
    }[type];
    // KafkaJS leaves out the byte that says which Protobuf message of the file is meant.
    const framed =
      type === SchemaType.PROTOBUF
        ? Buffer.concat([message.subarray(0, 5), Buffer.of(0), message.subarray(5)])
        : message;
    expect(await new Deserializer(client(server), VALUE, {}).deserialize(`orders-${type}`, framed)).toMatchObject(
      order,
    );
    const { body } = await server.api("viewer", "GET", `/contracts/orders-${type}-value`);
    expect(body).toMatchObject({ version: "1.0.0", team: { id: "checkout" } });
  });
}

test("Confluent's serializers register what they send", async ({ server }) => {
  const auto = { autoRegisterSchemas: true };
  const asAvro = await new confluent.AvroSerializer(client(server), VALUE, auto).serialize("auto-avro", order);
  expect(await kafkajs(server).decode(asAvro)).toMatchObject(order);
  const asJson = await new confluent.JsonSerializer(client(server), VALUE, auto).serialize("auto-json", order);
  expect(await new confluent.JsonDeserializer(client(server), VALUE, {}).deserialize("auto-json", asJson)).toEqual(
    order,
  );

  // Protobuf is sent as a descriptor, and other clients fetch it as text.
  const serializer = new confluent.ProtobufSerializer(client(server), VALUE, auto);
  serializer.registry.add(confluent.DecimalSchema);
  const decimal = { $typeName: "confluent.type.Decimal", value: Uint8Array.of(4, 226), precision: 4, scale: 2 };
  const asProtobuf = await serializer.serialize("auto-proto", decimal);
  expect(
    await new confluent.ProtobufDeserializer(client(server), VALUE, {}).deserialize("auto-proto", asProtobuf),
  ).toMatchObject({ precision: 4, scale: 2 });
  expect(await kafkajs(server).decode(asProtobuf)).toMatchObject({ precision: 4, scale: 2 });
});

test("a producer is turned away with the link, and gets its id once the consumer has signed", async ({ server }) => {
  const [url, seconds] = [
    { name: "url", type: "string" },
    { name: "seconds", type: "int" },
  ];
  const register = (...fields: object[]) =>
    client(server).register("dwell-value", { schema: record("Click", ...fields) });
  const first = await register(url, seconds);
  const consumer = { team: "marketing", leads: [emailOf("marketer")], fields: ["seconds"] };
  await server.api("marketer", "PUT", "/contracts/dwell-value/consumers/dwell-report", consumer);

  await expect(register(url, seconds, { name: "page", type: "string" })).rejects.toMatchObject({ errorCode: 40901 });
  const refused = await register(url).catch((error) => error);
  expect(refused.status).toBe(409);
  const path = /\/proposals\/[\w-]+/.exec(refused.message)![0];
  const [{ digest }] = (await server.api("marketer", "GET", path)).body.signOffs;
  await server.api("marketer", "POST", `${path}/sign-offs`, { consumer: "dwell-report", decision: "approve", digest });
  expect(await register(url)).toBeGreaterThan(first);
});

test("a message is read through a second registry that imported the first", async ({ server }) => {
  const producer = kafkajs(server);
  await producer.register({ type: SchemaType.AVRO, schema: record("Spacer") });
  const { id } = await producer.register(
    { type: SchemaType.AVRO, schema: record("Moved", { name: "sku", type: "string" }) },
    { subject: "moved-value" },
  );
  const second = await startServer();
  try {
    const token = tokenOf("producer");
    const env = { ...process.env, COUNTERSIGN_URL: second.url, COUNTERSIGN_TOKEN: token, SCHEMA_REGISTRY_AUTH: token };
    await promisify(execFile)(process.execPath, ["bin/countersign.js", "import", "confluent", root(server)], { env });
    expect(await kafkajs(second).decode(await producer.encode(id, { sku: "A-1" }))).toMatchObject({ sku: "A-1" });
    expect(await client(second).getAllSubjects()).toEqual(await client(server).getAllSubjects());
  } finally {
    await second.stop();
  }
});
