import * as deliveries from "@/lib/api/deliveries";
import * as leads from "@/lib/api/leads";
import * as api from "@/lib/api/notifications";
import { bind } from "../binding";
import { endAbsence, getAbsence, nameStandIn } from "./away";
import { addChannel, listChannels, removeChannel, testChannel, testMail } from "./channels";
import { dropDelivery, listDeliveries, retryDeliveries } from "./deliveries";
import { followContract, listFollowed } from "./following";
import { getLeftBehind } from "./left-behind";
import { offerConsumer } from "./offer";
import { chooseMail, getMailChoice, listNotifications, markRead } from "./own";
import { getNotificationRules, updateNotificationRules } from "./rules";
import { signByLink } from "./sign-link";

export const notificationBindings = [
  bind(api.listNotifications, listNotifications),
  bind(api.markRead, markRead),
  bind(api.getMailChoice, getMailChoice),
  bind(api.chooseMail, chooseMail),
  bind(api.testMail, testMail),
  bind(api.listFollowed, listFollowed),
  bind(api.followContract, followContract),
  bind(api.listChannels, listChannels),
  bind(api.addChannel, addChannel),
  bind(api.testChannel, testChannel),
  bind(api.removeChannel, removeChannel),
  bind(api.getNotificationRules, getNotificationRules),
  bind(api.updateNotificationRules, updateNotificationRules),
  bind(deliveries.listDeliveries, listDeliveries),
  bind(deliveries.retryDeliveries, retryDeliveries),
  bind(deliveries.dropDelivery, dropDelivery),
];

export const leadBindings = [
  bind(leads.signByLink, signByLink),
  bind(leads.getAbsence, getAbsence),
  bind(leads.nameStandIn, nameStandIn),
  bind(leads.endAbsence, endAbsence),
  bind(leads.offerConsumer, offerConsumer),
  bind(leads.getLeftBehind, getLeftBehind),
];
